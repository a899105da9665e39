;;;; Defining and loading models, whose own Lisp runs here.

(in-package :cogspan)

(export '(define-model define-model-fct clear-all reload load-act-r-model load-act-r-code actr-load
          with-model with-model-eval extend-chunks suppress-extension-warnings unsuppress-extension-warnings))

(defun run-lisp (form)
  "Most of a model's forms run once, so compiling them would cost more than it saves."
  (let ((sb-ext:*evaluator-mode* :interpret))
    (eval form)))

;;; The Lisp in productions

(defun variable-p (item)
  (and (symbolp item) (> (length (symbol-name item)) 1) (char= (char (symbol-name item) 0) #\=)))

(defun variables-in (form)
  (cond ((variable-p form) (list form))
        ((sb-int:comma-p form) (variables-in (sb-int:comma-expr form)))
        ((consp form) (union (variables-in (car form)) (variables-in (cdr form))))))

(defun fill-in (form bindings)
  "As in ACT-R, a variable gives way to its value, with a quote unless it is a string or stands within one."
  (labels ((each (items)
             (if (consp items) (cons (fill-in (first items) bindings) (each (rest items))) items)))
    (cond ((variable-p form)
           (let ((value (cdr (assoc form bindings))))
             (if (stringp value) value `',value)))
          ((sb-int:comma-p form)
           (sb-int:unquote (fill-in (sb-int:comma-expr form) bindings) (sb-int:comma-kind form)))
          ((atom form) form)
          ((eq (first form) 'quote) (sublis bindings form))
          ((symbolp (first form)) (cons (sublis bindings (first form)) (each (rest form))))
          (t (each form)))))

(defvar *expressions* (make-hash-table :test 'equal :synchronized t) "The call that stands for each form.")

(defun expression-call (form)
  "A call of a function that evaluates FORM, given the values of its variables."
  (or (gethash form *expressions*)
      (let* ((variables (variables-in form))
             (function (lambda (&rest values) (run-lisp (fill-in form (pairlis variables values))))))
        (object-name function (write-to-string form :pretty nil :level 3 :length 6))
        (setf (gethash form *expressions*) (cons function variables)))))

(defun command-call-p (form)
  (and (consp form) (stringp (first form))))

(defun command-argument (item)
  "Among a command's arguments, only a variable or the call of a function is evaluated."
  (cond ((variable-p item) item)
        ((not (and (consp item) (symbolp (first item)))) `',item)
        ((fboundp (first item)) item)
        (t (setf *steady* nil) ; it may be a function by the next reset
           `',item)))

(defun expression (form)
  (cond ((or (variable-p form) (and (atom form) (constantp form))) form)
        ((command-call-p form)
         (cons (first form) (mapcar #'expression (mapcar #'command-argument (rest form)))))
        (t (expression-call form))))

(defun prepare-production (items)
  (flet ((marks (&rest names) (and (symbolp (first items)) (member (first items) names :test 'string=))))
    (loop while items
          append (cond ((marks "!EVAL!" "!SAFE-EVAL!") (list (pop items) (expression (pop items))))
                       ((marks "!BIND!" "!SAFE-BIND!")
                        (list (pop items) (pop items) (expression (pop items))))
                       ((marks "!MV-BIND!") (pop items) (bind-values (pop items) (pop items)))
                       (t (list (pop items)))))))

(defun bind-values (variables form)
  "The !bind! of each variable to one of the form's values, which are worked out once."
  (let ((all (intern (format nil "=VALUES~{~a~}" variables)))
        (values (if (command-call-p form)
                    `(mapcar 'decode-string
                             (multiple-value-list (dispatch-apply ,@(mapcar #'command-argument form))))
                    `(multiple-value-list ,form))))
    `(!bind! ,all ,(expression `(cons t ,values))
      ,@(loop for variable in variables
              for place from 1
              append `(!bind! ,variable ,(expression `(nth ,place ,all)))))))

(define-preparation ("p-fct" "p*-fct" "define-p-fct") (arguments)
  (list (prepare-production (first arguments))))

;;; Parameters of the user's own on chunks

(defvar *chunk-parameters* (make-hash-table :test 'equal :synchronized t))

(defmacro extend-chunks (name &key default-value default-function merge-function merge-value-function
                                copy-function copy-from-chunk-function)
  (when (or merge-function merge-value-function copy-function copy-from-chunk-function)
    (fail "cogspan lacks extend-chunks' functions for merging and copying."))
  (let ((accessor (intern (format nil "CHUNK-~a" name))))
    `(flet ((key (chunk) (cons ',name (true-chunk-name-fct chunk))))
       (defun (setf ,accessor) (value chunk)
         (setf (gethash (key chunk) *chunk-parameters*) value))
       (defun ,accessor (chunk)
         (multiple-value-bind (value found) (gethash (key chunk) *chunk-parameters*)
           (cond (found value)
                 (t (setf (gethash (key chunk) *chunk-parameters*)
                          ,(cond ((consp default-function) `(funcall ,default-function chunk))
                                 (default-function `(dispatch-apply ',default-function chunk))
                                 (t `',default-value))))))))))

(defun suppress-extension-warnings () t)
(defun unsuppress-extension-warnings () nil)

;;; Models

(defun plain-data-p (data)
  (if (consp data)
      (loop for rest = data then (cdr rest)
            while (consp rest)
            always (plain-data-p (car rest))
            finally (return (plain-data-p rest)))
      (typep data '(or symbol real string))))

(defun steady-form-p (form)
  "Whether it is a command of the library's, with arguments that are written out."
  (let* ((name (and (consp form) (symbolp (first form)) (first form)))
         (definition (get name 'definition)))
    (flet ((literal-p (item)
             (typep item '(or keyword boolean real string (cons (eql quote))))))
      (and definition
           (if (macro-function name)
               (and (eq definition (macro-function name))
                    (or (member name '(p p* define-p)) (plain-data-p form)))
               (and (fboundp name) (eq definition (fdefinition name))
                    (plain-data-p form) (every #'literal-p (rest form))))))))

(defun define-model-fct (name forms)
  (let ((package *package*)
        (forms (coerce forms 'vector)))
    (flet ((begin ()
             (forget-objects)
             (when *displaced* ; a kept start does not send the model's own symbols again
               (map nil #'note-symbols forms)
               (setf *displaced* nil))
             (when (plusp (hash-table-count *chunk-parameters*))
               (clrhash *chunk-parameters*))
             (setf (destination "model-trace") nil
                   (destination "command-trace") nil))
           (take-step (form)
             (let ((*package* package)
                   (*steady* (steady-form-p form))
                   (objects (hash-table-count *objects*)))
               (run-lisp form)
               (and *steady* (= objects (hash-table-count *objects*))))))
      (define-model-by name
                       (lambda (&optional step) (if step (take-step (aref forms step)) (begin)))
                       (length forms)))))

(defmacro define-model (name &body forms)
  `(define-model-fct ',name ',forms))

(defmacro with-model-eval (name &body forms)
  `(if (eq ,name (current-model)) (progn ,@forms) (evaluate 'with-model '())))

(defmacro with-model (name &body forms)
  `(with-model-eval ',name ,@forms))

(defvar *recorded-file* nil)

(defun clear-all ()
  (evaluate 'clear-all '())
  (setf *recorded-file* *load-truename*)
  nil)

(let ((home (sb-ext:posix-getenv "ACTR_HOME")))
  (setf (logical-pathname-translations "ACT-R")
        `(("**;*.*" ,(merge-pathnames "**/*.*" (merge-pathnames (uiop:ensure-directory-pathname (or home "."))
                                                                (uiop:getcwd)))))))

(defun load-act-r-model (path &optional compile)
  (declare (ignore compile))
  (handler-bind ((sb-kernel:redefinition-warning #'muffle-warning))
    (load (translate-logical-pathname path))))

(defun load-act-r-code (path &optional compile)
  (load-act-r-model path compile))

(defun actr-load (path)
  (load-act-r-model path))

(defun reload (&optional compile)
  (if *recorded-file* (load-act-r-model *recorded-file* compile) :none))

;;; What cogspan lacks says so when it is met. The library gives the reason.

(dolist (name '(define-module define-module-fct undefine-module define-parameter get-module get-module-fct
                define-buffer extend-manual-requests compute-activation require-compiled proc-display
                current-device current-device-interface define-device define-interface notify-device
                notify-interface add-pre-event-hook ssp ssp-fct clear-dm set-default-vis-loc-slots))
  (let ((name name))
    (export name)
    (setf (macro-function name) (lambda (form environment)
                                  (declare (ignore form environment))
                                  `(evaluate ',name '())))))

(defclass lacking-generic-function (standard-generic-function) ()
  (:metaclass sb-mop:funcallable-standard-class))

(defmethod add-method :before ((function lacking-generic-function) method)
  "ACT-R 6's methods are for a class of device. Some drivers for ACT-R 7 only keep their names."
  (unless (eq (first (sb-mop:method-specializers method)) (find-class t))
    (evaluate (sb-mop:generic-function-name function) '())))

(export (class-name (defclass rpm-window () ())))

(dolist (name '(build-vis-locs-for vis-loc-to-obj device-handle-keypress device-handle-click
                device-move-cursor-to device-speak-string rpm-window-key-event-handler
                rpm-window-click-event-handler))
  (export name)
  (ensure-generic-function name :generic-function-class 'lacking-generic-function))
