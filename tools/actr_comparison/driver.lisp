;; Runs a batch of models in a loaded ACT-R, and writes their traces to one file for reference.py.

(defvar *batch-output*)
(defvar *batch-running* nil)
(defvar *batch-seeded* nil)

(defun batch-write (text)
  (write-string text *batch-output*))

;; Without a :seed, a run can be compared only up to its first choice among equals.
(defun batch-note-choice (choose items)
  (when (and (> (length items) 1) (not *batch-seeded*))
    (format *batch-output* "~&@@cut ~,3f chose among equal locations or sounds at random~%" (mp-time)))
  (funcall choose items))

;; ACT-R only warns of a production of the file's that it drops. And overstuffing can make it delete a
;; location that is still on the screen, after which that location is lost.
(defun batch-note-warning (text)
  (cond ((and (search "No production defined" text) (not *batch-running*))
         (format *batch-output* "~&@@error it dropped a production~%"))
        ((search "#:VISUAL-LOCATION" text)
         (format *batch-output* "~&@@cut ~,3f lost a location~%" (mp-time)))))

;; A production that is composed with itself doubles its !output! each time.
(defun batch-note-production (define production &rest arguments)
  (when (> (length (production-rhs production)) 200)
    (format *batch-output* "~&@@cut ~,3f learned a production with over 200 actions~%" (mp-time))
    (throw 'batch-cut nil))
  (apply define production arguments))

(defun batch-write-learned ()
  (dolist (name (all-productions))
    (unless (production-user-created name)
      (format *batch-output* "~&@@learned ~a ~s~%" name (float (production-u name))))))

(defun batch-write-bold ()
  (dolist (response (process-history-data "bold-prediction"))
    (format *batch-output* "~&@@bold ~(~a~)~{ ~,4f~}~%" (first response) (rest response))))

;; Each model is a path, whether it has a :seed, and whether it predicts a BOLD response.
(defun run-batch (models seconds output)
  (turn-off-act-r-output)
  (add-act-r-command "batch-write" 'batch-write)
  (monitor-act-r-command "model-trace" "batch-write")
  (add-act-r-command "batch-note-warning" 'batch-note-warning)
  (monitor-act-r-command "warning-trace" "batch-note-warning")
  (sb-int:encapsulate 'random-item 'batch 'batch-note-choice)
  (sb-int:encapsulate 'update-params-for-compiled-production 'batch 'batch-note-production)
  (with-open-file (*batch-output* output :direction :output :external-format :utf-8)
    (dolist (model models)
      (format *batch-output* "~&@@model~%")
      (handler-case
          (catch 'batch-cut
            (clear-all)
            (setf *batch-running* nil *batch-seeded* (second model))
            (load (sb-ext:parse-native-namestring (first model)) :external-format :utf-8)
            (sgp :v t :trace-detail high :act nil :crt nil :cst nil :ult nil :pct nil)
            (dolist (of-an-extra '(:blt :al-show))
              (when (valid-parameter-name of-an-extra) (sgp-fct (list of-an-extra nil))))
            (format *batch-output* "~&@@run~%")
            (setf *batch-running* t)
            (when (third model) (apply 'record-history-fct "buffer-trace" (mapcar 'string (buffers))))
            (run seconds)
            (batch-write-learned)
            (when (third model) (batch-write-bold)))
        (floating-point-overflow ()
          (format *batch-output* "~&@@cut ~,3f overflowed~%" (mp-time)))
        (error (fault)
          (format *batch-output* "~&@@error ~a~%" (remove #\Newline (princ-to-string fault))))))))
