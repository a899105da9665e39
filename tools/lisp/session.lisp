;;;; The one session, and the calls into it and out of it.

(in-package :cogspan)

(export '(cogspan-error no-output suppress-warnings echo-act-r-output turn-off-act-r-output))

(cffi:load-foreign-library
 (make-pathname :name "libcogspan-commands" :type #+darwin "dylib" #-darwin "so" :defaults *load-truename*))

(define-condition cogspan-error (simple-error) ()
  (:documentation "A fault in a model or a command, or something of ACT-R's that cogspan lacks."))

(defun fail (control &rest arguments)
  (error 'cogspan-error :format-control control :format-arguments arguments))

;;; Output

(defvar *echo* t)
(defvar *muted* '() "The channels whose output is dropped.")
(defvar *destinations* (list "model-trace" nil "command-trace" nil) "A stream or a path, from :v and :cmdt.")

(defun destination (channel)
  (second (member channel *destinations* :test 'equal)))

(defun (setf destination) (place channel)
  (setf (second (member channel *destinations* :test 'equal)) place))

(defun show (channel text)
  (let ((place (destination channel)))
    (cond ((member channel *muted* :test 'string=))
          ((streamp place) (write-string text place))
          (place (with-open-file (file place :direction :output :if-exists :append :if-does-not-exist :create)
                   (write-string text file)))
          (*echo* (format t "~&~a" text)))))

(defmacro no-output (&body body)
  `(let ((*muted* (cons "command-trace" *muted*))) ,@body))

(defmacro suppress-warnings (&body body)
  `(let ((*muted* (cons "warning-trace" *muted*))) ,@body))

(defun echo-act-r-output (&key (stream nil))
  (declare (ignore stream))
  (setf *echo* t))

(defun turn-off-act-r-output ()
  (setf *echo* nil))

;;; Calls out of the library. Nothing may unwind through it, so an exit waits until the command has returned.

(defvar *failure* nil "What ended a callback of the command in hand.")
(defvar *first-values* nil "Those of its first callback, of which the library keeps only one.")
(defvar *float-traps* '())

(defun take-text (pointer)
  (when (cffi:null-pointer-p pointer)
    (fail "cogspan is out of memory."))
  (prog1 (cffi:foreign-string-to-lisp pointer :encoding :utf-8)
    (cffi:foreign-free pointer)))

(defun answer (request)
  (destructuring-bind (kind &optional subject &rest arguments) (text-value request)
    (cond ((string= kind "PRINT") (show subject (first arguments)) nil)
          ((string= kind "POLL") nil)
          ((string= kind "HAS")
           (let ((function (named-function subject)))
             (or (functionp function)
                 (and (symbolp function) (fboundp function) (not (macro-function function))))))
          (t (let ((values (multiple-value-list (apply 'dispatch-apply (named-function subject) arguments))))
               (setf *first-values* (or *first-values* values))
               (first values))))))

(cffi:defcallback answer :pointer ((request (:string :encoding :utf-8)))
  (let ((reply (cffi:null-pointer)))
    (block contained
      (unwind-protect
           (handler-case
               (sb-sys:with-interrupts
                 (sb-int:set-floating-point-modes :traps *float-traps* :accrued-exceptions '())
                 (setf reply (cffi:foreign-string-alloc (value-text (answer request)) :encoding :utf-8)))
             (serious-condition (condition) (setf *failure* condition)))
        (sb-int:set-floating-point-modes :traps '())
        (when (and (cffi:null-pointer-p reply) (not *failure*))
          (setf *failure* (make-condition 'cogspan-error :format-control "A callback left by a jump.")))
        (return-from contained)))
    reply))

;;; Calls into it

(defvar *session* (cffi:foreign-funcall "cogspan_open" :pointer (cffi:callback answer) :pointer))

(defun evaluate (name arguments)
  "NAME is a symbol, or a string if strings among the arguments stand for names. Also gives *FIRST-VALUES*."
  (let* ((call (value-text (cons name arguments)))
         (*failure* nil)
         (*first-values* nil)
         (*float-traps* (getf (sb-int:get-floating-point-modes) :traps))
         (reply (sb-sys:without-interrupts
                  (sb-sys:allow-with-interrupts
                    (sb-int:with-float-traps-masked (:overflow :underflow :inexact :invalid :divide-by-zero)
                      (take-text (cffi:foreign-funcall "cogspan_evaluate" :pointer *session*
                                                       (:string :encoding :utf-8) call :pointer)))))))
    (destructuring-bind (succeeded result) (text-value reply)
      (cond (*failure* (error *failure*))
            (succeeded (values result *first-values*))
            (t (fail "~a" result))))))
